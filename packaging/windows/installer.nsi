; The per-user installer. pack_windows.py supplies the defines that are not made here.
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; Wide enough to see that the two programs hold the same archive.
SetCompressorDictSize 32
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define TITLE "Fisher 线性判别实验"
!define PROGRAM "$INSTDIR\fisher-gui.exe"
; Not uninstall.exe: an upgrade runs this file, and must never run another program's.
!define UNINSTALLER "uninstall-fisher-gui.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\fisher-gui"
!define EXTENSION_KEY "Software\Classes\.fisher"
!define FILE_TYPE "fisher-gui.project"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"

Name "${TITLE}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\fisher-gui"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "fisher-gui ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE SimpChinese

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=${LANG_SIMPCHINESE} ProductName "fisher-gui"
VIAddVersionKey /LANG=${LANG_SIMPCHINESE} ProductVersion "${VERSION}"
VIAddVersionKey /LANG=${LANG_SIMPCHINESE} FileVersion "${VERSION}"
VIAddVersionKey /LANG=${LANG_SIMPCHINESE} FileDescription "${TITLE}安装程序"
VIAddVersionKey /LANG=${LANG_SIMPCHINESE} LegalCopyright ""

; A silent run shows nothing, so the exit code tells the reason. docs/stations.md lists them.
!macro Fail code text
  MessageBox MB_OK|MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel ${code}
  Quit
!macroend

; Windows lets nobody write to a running program.
!macro RequireClosed file
  ${If} ${FileExists} "${file}"
    ${Do}
      ClearErrors
      FileOpen $0 "${file}" a
      ${IfNot} ${Errors}
        FileClose $0
        ${Break}
      ${EndIf}
      ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
          "程序正在运行，或所在的文件夹不能写入：$\n${file}$\n$\n请关闭程序后重试。" /SD IDCANCEL IDRETRY`
        SetErrorLevel 3
        Quit
      ${EndIf}
    ${Loop}
  ${EndIf}
!macroend

; Only the old uninstaller knows the old version's files. With _?= it runs in place, so it can be waited for.
!macro RemoveOld folder
  !insertmacro RequireClosed "${folder}\fisher-gui.exe"
  !insertmacro RequireClosed "${folder}\fisher-cli.exe"
  ${If} ${FileExists} "${folder}\${UNINSTALLER}"
    ExecWait '"${folder}\${UNINSTALLER}" /S _?=${folder}'
    Delete "${folder}\${UNINSTALLER}"
    RMDir "${folder}"
  ${EndIf}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} 17763
    !insertmacro Fail 4 "需要 64 位的 Windows 10（1809 或更新）或 Windows 11。"
  ${EndIf}

  ; NSIS ignores a /D= that is quoted or impossible, and would install somewhere else without a word.
  System::Call "kernel32::GetCommandLineW() w .r0"
  ClearErrors
  ${WordFind} $0 "/D=" "E+1}" $0
  ${IfNot} ${Errors}
    ${WordReplace} $0 '"' "" "+" $0
    StrCpy $1 $0 2
    StrCpy $2 $0 2 1
    ${If} $1 != "\\"
    ${AndIf} $2 != ":\"
      !insertmacro Fail 5 "/D= 后面要写完整的路径，如 D:\fisher-gui。"
    ${EndIf}
    StrCpy $INSTDIR $0
  ${EndIf}
FunctionEnd

Section
  ; Before the old version goes, so that a wrong folder costs nothing.
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Fail 5 "不能写入 $INSTDIR。请换一个文件夹。"
  ${EndIf}
  Delete $0

  !insertmacro RemoveOld "$INSTDIR"
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 != ""
    !insertmacro RemoveOld "$1"
  ${EndIf}

  SetOutPath "$INSTDIR"
  ; First, so that an interrupted installation can be removed too.
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${FILES}"

  ; A shortcut starts in the current output folder, and students' files don't belong with the program.
  StrCpy $OUTDIR $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${PROGRAM}"
  CreateShortcut "$DESKTOP\${TITLE}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${EXTENSION_KEY}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "Fisher 实验项目"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KIB}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RequireClosed "${PROGRAM}"
  !insertmacro RequireClosed "$INSTDIR\fisher-cli.exe"
  !include /CHARSET=UTF8 "${REMOVALS}"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  ; If this folder is only a copy, the shortcuts and keys belong to the original.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\${TITLE}.lnk"
    Delete "$DESKTOP\${TITLE}.lnk"
    ReadRegStr $0 HKCU "${EXTENSION_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegValue HKCU "${EXTENSION_KEY}" ""
      DeleteRegKey /ifempty HKCU "${EXTENSION_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd
