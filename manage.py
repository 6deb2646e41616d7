#!/usr/bin/env python
from elo_site.cli import main

if __name__ == "__main__":
    main()
