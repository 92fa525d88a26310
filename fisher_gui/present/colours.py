"""The two classes' colours, which the window and the figures share. Both survive colour blindness."""

CLASS_COLOURS = ("#1565c0", "#d9480f")
