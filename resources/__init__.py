"""Fonts, icons, translations, examples and licences."""
