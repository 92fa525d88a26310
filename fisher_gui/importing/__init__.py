"""From a file's bytes to samples: `formats`, `layout`, then `proposing` a reading and `applying` it."""
