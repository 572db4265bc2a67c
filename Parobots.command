#!/bin/sh
# A double click starts the room's server, on macOS. The python3 that comes with it is too old.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/run.py" start
    fi
done
echo "Install Python 3.11 or later from python.org, and try again."
echo "Установите Python 3.11 или новее с python.org и попробуйте ещё раз."
exit 1
