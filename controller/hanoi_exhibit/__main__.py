from hanoi_exhibit.cli.main import main

raise SystemExit(main())
