# What writes the 8-bit kernels' assembly.
roundfold_layer(generators FOLDERS . avr mcs51 ../sboxes USES fmt::fmt)
# Each kernel's writer has the same names for its parts as the others.
set_target_properties(roundfold_generators PROPERTIES UNITY_BUILD OFF)
