@echo off
rem A double click starts the room's server, on Windows.
setlocal
title Parobots
set PAROBOTS_PYTHON=py -3
call py -3 -c "" >nul 2>nul
if not errorlevel 1 goto found
set PAROBOTS_PYTHON=python
call python -c "" >nul 2>nul
if not errorlevel 1 goto found
chcp 65001 >nul
echo Install 64-bit Python 3.11 or later from python.org, and try again.
echo Установите 64-разрядный Python 3.11 или новее с python.org и попробуйте ещё раз.
pause
exit /b 1

:found
%PAROBOTS_PYTHON% "%~dp0run.py" start
if errorlevel 1 pause
