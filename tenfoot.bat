@echo off
rem On Windows, double-click this to open Tenfoot. In a terminal it takes any command: .\tenfoot status
rem It installs into .venv, which needs the internet: at first, and when the list of libraries changes.
setlocal
set "venv=%~dp0.venv"
"%venv%\Scripts\python.exe" -P -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], shallow=False))" "%~dp0pyproject.toml" "%venv%\installed.toml" >nul 2>nul
if not errorlevel 1 goto run

set "python=py -3"
call :is_recent
if not errorlevel 1 goto install
set "python=python"
call :is_recent
if not errorlevel 1 goto install
echo Tenfoot needs Python 3.11 or newer. Install it from python.org or the Microsoft Store, and run this again. 1>&2
goto failed

:is_recent
%python% -c "import sys; sys.exit(sys.version_info[:2] < (3, 11))" >nul 2>nul
exit /b %errorlevel%

:install
echo Setting Tenfoot up. This takes a minute or two, once. 1>&2
%python% -m venv --clear "%venv%" 1>&2
if errorlevel 1 goto not_installed
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check "%~dp0." 1>&2
if errorlevel 1 goto not_installed
copy /y "%~dp0pyproject.toml" "%venv%\installed.toml" >nul

:run
rem This folder, and not the installed copy, so that an update takes effect. An editable install fails on accented paths.
set "PYTHONPATH=%~dp0src"
"%venv%\Scripts\python.exe" -P -m tenfoot %*
if not errorlevel 1 exit /b 0
if not "%~1"=="" exit /b %errorlevel%
goto failed

:not_installed
echo Tenfoot could not be set up. Check that you are online and that this folder can be written to, and run this again. 1>&2

:failed
rem A double-clicked window would close before anyone could read it.
if "%~1"=="" pause
exit /b 1
