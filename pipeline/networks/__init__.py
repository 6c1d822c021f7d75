"""Who trusts and distrusts whom, beyond the stated edges."""
