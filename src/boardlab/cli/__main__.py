from boardlab.cli.main import main

main()
