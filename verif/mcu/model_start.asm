; sdcc leaves the code that gives static locals their first values in GSINIT, to be run through.
	.area HOME (CODE)
	.area GSINIT0 (CODE)
_roundfold_model_start::
	.area GSINIT1 (CODE)
	.area GSINIT2 (CODE)
	.area GSINIT3 (CODE)
	.area GSINIT4 (CODE)
	.area GSINIT5 (CODE)
	.area GSINIT (CODE)
	.area GSFINAL (CODE)
	ret
