"""The local web page. It reads run folders through `results` and nothing else."""
