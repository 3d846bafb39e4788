from satdoku.cli.app import main

main()
