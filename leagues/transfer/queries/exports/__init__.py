"""Everything that can be taken away. `catalogue` lists the files, and the rest make them."""
