"""run.py FOLDER: runs a module of cocotb tests under Icarus, as FOLDER/cases.json describes."""

import json
import sys
from pathlib import Path

from cocotb.runner import get_results, get_runner

# A clock in Python would take most of the time while HPC expands a key.
CLOCK = """module rf_clock;
  logic clock = 0;
  always #5 clock = !clock;
  initial force {top}.{port} = clock;
endmodule
"""


def main(folder):
    cases = json.loads((folder / "cases.json").read_text())
    (folder / "rf_clock.sv").write_text(CLOCK.format(top=cases["top"], port=cases["clock"]))
    runner = get_runner("icarus")
    runner.build(
        sources=[folder / name for name in [*cases["files"], "rf_clock.sv"]],
        hdl_toplevel=cases["top"],
        build_args=["-s", "rf_clock"],
        build_dir=folder,
        timescale=("1ns", "1ns"),
    )
    results = runner.test(hdl_toplevel=cases["top"], test_module=cases["module"], seed=1)
    tests, failures = get_results(results)
    return 0 if tests > 0 and failures == 0 else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
