// The linear transform, as the AES submission gives it.
function automatic logic [127:0] linear(input logic [127:0] block);
  logic [31:0] x0, x1, x2, x3;
  {x3, x2, x1, x0} = block;
  x0 = {x0[18:0], x0[31:19]};
  x2 = {x2[28:0], x2[31:29]};
  x1 = x1 ^ x0 ^ x2;
  x3 = x3 ^ x2 ^ (x0 << 3);
  x1 = {x1[30:0], x1[31]};
  x3 = {x3[24:0], x3[31:25]};
  x0 = x0 ^ x1 ^ x3;
  x2 = x2 ^ x3 ^ (x1 << 7);
  x0 = {x0[26:0], x0[31:27]};
  x2 = {x2[9:0], x2[31:10]};
  linear = {x3, x2, x1, x0};
endfunction
