"""The register map over AXI4-Lite or Wishbone."""

import random

import cocotb
from cocotb.triggers import ClockCycles

from host import CASES, Host, bit, pieces

REGISTERS = CASES["registers"]
LIMIT = {"timeout_time": 5, "timeout_unit": "ms"}
IS_AXI = CASES["bus"] == "axi4-lite"


async def started(dut, pipelined=False):
    host = Host(dut, pipelined)
    await host.reset()
    host.bus.add_back_pressure()
    return host


async def exchange(host, message):
    await host.write(
        "MODE", message["decrypt"] * bit("MODE.DECRYPT") + message["id"] * bit("MODE.ID")
    )
    if message["tweak"]:
        for number, word in enumerate(pieces(bytes.fromhex(message["tweak"]), 4)):
            await host.write("TWEAK", int.from_bytes(word, "little"), offset=4 * number)
    last_register = None if CASES["kind"] == "blocks" else "DATA_LAST"
    await host.put(bytes.fromhex(message["input"]), CASES["in_beat"], "DATA_IN", last_register)

    result = b""
    ended = False
    while not ended:
        await host.wait_for("OUT_VALID")
        ended = await host.has("OUT_LAST")
        for _ in range(0, CASES["out_beat"], 4):
            result += (await host.read("DATA_OUT")).to_bytes(4, "little")
    assert result.hex() == message["result"].ljust(2 * len(result), "0")


async def run_cases(host):
    for group in CASES["keys"]:
        await host.load_key(group)
        for message in group["messages"][:2]:
            await exchange(host, message)
    assert not await host.has("REFUSED")


@cocotb.test(**LIMIT)
async def results_are_the_references(dut):
    await run_cases(await started(dut))


@cocotb.test(skip=IS_AXI, **LIMIT)
async def a_pipelined_master_gets_the_same(dut):
    await run_cases(await started(dut, pipelined=True))


@cocotb.test(skip=not IS_AXI, **LIMIT)
async def address_and_data_come_in_either_order(dut):
    host = Host(dut)
    await host.reset()
    address, data = host.bus.channels[:2]
    for late, early_valid, value in (address, dut.s_axi_wvalid, 8), (data, dut.s_axi_awvalid, 16):
        late.pause = True
        write = cocotb.start_soon(host.write("LAST_BITS", value))
        await ClockCycles(host.clock, 10)
        assert early_valid.value and not dut.s_axi_bvalid.value
        assert await host.read("LAST_BITS") != value
        late.pause = False
        await write
        assert await host.read("LAST_BITS") == value


@cocotb.test(skip=not IS_AXI, **LIMIT)
async def reads_and_writes_overlap(dut):
    host = await started(dut)
    values = [random.choice([0, 8, 16, 24, 32, 33]) for _ in range(40)]
    writes = cocotb.start_soon(host.bus.write(REGISTERS["LAST_BITS"], values))
    names = [random.choice(["DESIGN", "DATA_OUT"]) for _ in values]
    reads = [cocotb.start_soon(host.bus.read(REGISTERS[name])) for name in names]
    for name, read in zip(names, reads, strict=True):
        assert await read == ((CASES["design_code"], True) if name == "DESIGN" else (0, False))
    assert await writes == [value <= 32 for value in values]


@cocotb.test(**LIMIT)
async def no_address_shows_the_key_and_only_misuse_is_an_error(dut):
    host = await started(dut)
    await host.load_key(CASES["keys"][0])
    await host.write("IRQ_ENABLE", bit("IRQ_ENABLE.FAULT"))
    await ClockCycles(host.clock, 2)
    assert not dut.irq_o.value
    for address in range(0, 256, 4):
        assert await host.bus.write(address, [0], size=0) == [True]
    for address in range(0, 0x80, 4):
        if address not in CASES["readable"]:
            assert await host.bus.read(address) == (0, True)
    await ClockCycles(host.clock, 2)
    assert not dut.irq_o.value
    for address in REGISTERS["DATA_OUT"], *range(0x80, 256, 4):
        assert await host.bus.read(address) == (0, False)
    assert dut.irq_o.value

    for address in REGISTERS["STATUS"], 0x80, 0xFC:
        assert await host.bus.write(address, [0]) == [False]
    assert await host.bus.write(REGISTERS["CONTROL"], [bit("CONTROL.WIPE")], size=2) == [False]
    await host.write("CONTROL", bit("CONTROL.CLEAR"))
    assert not await host.has("REFUSED")
    assert not dut.irq_o.value
    await exchange(host, CASES["keys"][0]["messages"][0])


@cocotb.test(**LIMIT)
async def a_write_while_busy_is_an_error_and_the_pin_wipes(dut):
    host = await started(dut)
    await host.load_key(CASES["keys"][0])
    register = REGISTERS["DATA_IN" if CASES["kind"] == "blocks" else "DATA_LAST"]
    while await host.bus.write(register, [1]) == [True]:
        pass
    assert await host.has("REFUSED")

    await host.pulse_wipe()
    assert await host.has("WIPED") and await host.has("IN_READY")
    assert not await host.has("KEYED") and not await host.has("OUT_VALID")
