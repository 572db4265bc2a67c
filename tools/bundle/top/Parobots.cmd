@echo off
rem A double click starts the room's server. With arguments, this is the `parobots` command.
setlocal
set PAROBOTS_PROGRAM=Parobots.cmd
if not exist "%~dp0program\python.exe" goto packed
if "%~1"=="" goto clicked
"%~dp0program\python.exe" -m server %*
exit /b %errorlevel%

:clicked
title Parobots
echo Parobots
"%~dp0program\python.exe" -m server start
if errorlevel 1 pause
exit /b

:packed
chcp 65001 >nul
echo Unpack the ZIP first: right-click it, and choose "Extract All".
echo Сначала распакуйте ZIP: щёлкните по нему правой кнопкой и выберите "Извлечь всё".
pause
exit /b 1
