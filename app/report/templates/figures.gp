# gnuplot is a bare canvas here, since labels can be kept apart only by what knows every length.
set encoding utf8
unset key
unset border
unset tics
set margins at screen 0, at screen 1, at screen 0, at screen 1

{{#figures}}
set terminal {{terminal}} noenhanced font 'Helvetica,11' background 'white'
set output '{{file}}'
set xrange [0:{{width}}]
set yrange [{{height}}:0]
unset label
{{#labels}}
set label {{words}} at {{at}} {{align}} {{#upright}}rotate by 90{{/upright}} font ',{{size}}' tc rgb '{{colour}}' front
{{/labels}}
plot {{#layers}}'-' with {{style}}, {{/layers}}{{^layers}}NaN{{/layers}}
{{#layers}}
{{points}}e
{{/layers}}
unset output
{{/figures}}
