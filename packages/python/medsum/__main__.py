import sys

from medsum.command import main

sys.exit(main())
