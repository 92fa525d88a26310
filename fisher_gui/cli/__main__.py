import sys

from fisher_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
