from questioner.cli import main

main()
