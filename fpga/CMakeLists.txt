roundfold_layer(fpga FOLDERS boards devices flow USES roundfold_support)
roundfold_share_headers(roundfold_fpga)
