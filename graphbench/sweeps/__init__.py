"""Many runs from one command, through Hydra's launchers."""
