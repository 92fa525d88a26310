<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fisher-project">
    <comment>Fisher 实验项目</comment>
    <comment xml:lang="en">Fisher lab project</comment>
    <icon name="fisher-gui"/>
    <glob pattern="*.fisher"/>
  </mime-type>
</mime-info>
