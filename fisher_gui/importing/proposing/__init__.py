"""Every guess about a file. The result is a `Reading`, with a doubt wherever a guess has a rival."""
