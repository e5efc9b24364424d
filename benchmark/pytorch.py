"""Times PyTorch, eager and compiled, on the jobs of a run that name a call for it.

The GPU is kept busy while Python queues a call, so only the kernels are timed. The plain copy is
timed in the same way. The jobs compile side by side, and use the GPU one at a time.
"""

import argparse
import json
import multiprocessing
import os
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

import torch
from results import Job, Results
from torch import Tensor
from torch.nn import functional

# A function and its arguments. Of two results, the second is a number for each row.
Function = Callable[..., Tensor | tuple[Tensor, Tensor]]
Call = tuple[Function, list[Tensor]]

# PyTorch has few kernels for unsigned integers of more than a byte.
TYPES = {
    "u8": torch.uint8,
    "u16": torch.int16,
    "u32": torch.int32,
    "u64": torch.int64,
    "f16": torch.half,
    "bf16": torch.bfloat16,
    "f32": torch.float,
    "f64": torch.double,
}
# The eager and the compiled form of these may round differently.
ROUNDED = {"to_int8", "to_fp8", "to_int4", "rms_norm", "layer_norm", "softmax", "cumsum"}

BYTES_A_WORKER = 6 << 30
CYCLES_FOR_PYTHON = 500_000

gpu_lock: AbstractContextManager[Any]


def items(dtype: torch.dtype, *extents: int) -> Tensor:
    return torch.empty(extents, dtype=dtype, device="cuda")


def copy(dtype: torch.dtype, extents: list[int], strides: list[int], origin: list[int]) -> Call:
    """A tensor has no negative strides, so those become a flip."""
    flipped = [k for k, stride in enumerate(strides) if stride < 0]
    first = origin[0] + sum((extents[k] - 1) * strides[k] for k in flipped)
    steps = [abs(stride) for stride in strides]
    reach = sum((extent - 1) * step for extent, step in zip(extents, steps, strict=True))
    view = items(dtype, first + reach + 1).as_strided(extents, steps, first)
    if flipped:
        return lambda x: x.flip(flipped).contiguous(), [view]
    return lambda x: x.clone(memory_format=torch.contiguous_format), [view]


def sum_axes(dtype: torch.dtype, extents: list[int], axes: list[int]) -> Call:
    wide = torch.float if dtype.is_floating_point else torch.int32
    total = dtype if dtype.itemsize == 8 else wide
    return lambda x: x.sum(axes, dtype=total), [items(dtype, *extents)]


def quantise(x: Tensor, top: int, dtype: torch.dtype) -> tuple[Tensor, Tensor]:
    greatest = x.abs().amax(1, keepdim=True).float()
    scaled = x.float() * (top / greatest)
    return (scaled if dtype.is_floating_point else scaled.round()).to(dtype), greatest


def to_int4(x: Tensor) -> tuple[Tensor, Tensor]:
    """Rows of an odd width share bytes."""
    numbers, greatest = quantise(x, 7, torch.int8)
    if x.shape[1] % 2 != 0:
        numbers = numbers.flatten()[: x.numel() // 2 * 2]
    return (numbers[..., 0::2] & 15 | numbers[..., 1::2] << 4).view(torch.uint8), greatest


def norm(function: Function, vectors: int) -> Callable[..., Call]:
    return lambda dtype, extents: (
        lambda x, *weights: function(x, x.shape[1:], *weights),
        [items(dtype, *extents), *(items(dtype, extents[1]) for _ in range(vectors))],
    )


def on_matrix(function: Function) -> Callable[..., Call]:
    return lambda dtype, extents, *more: (lambda x: function(x, *more), [items(dtype, *extents)])


CALLS: dict[str, Callable[..., Call]] = {
    "copy": copy,
    "sum": sum_axes,
    "pool": on_matrix(lambda x: functional.avg_pool2d(x[None], 2)),
    "to_int8": on_matrix(lambda x: quantise(x, 127, torch.int8)),
    "to_fp8": on_matrix(lambda x: quantise(x, 120, torch.float8_e4m3fn)),
    "to_int4": on_matrix(to_int4),
    "rms_norm": norm(functional.rms_norm, 1),
    "layer_norm": norm(functional.layer_norm, 2),
    "softmax": on_matrix(lambda x: x.softmax(1)),
    "cumsum": on_matrix(lambda x, axis: x.cumsum(axis[0], dtype=x.dtype)),
    "join": lambda dtype, extents, others: (
        lambda a, b: torch.cat([a, b], 1),
        [items(dtype, *extents), items(dtype, extents[0], *others)],
    ),
}


def fill(tensor: Tensor) -> None:
    """All of its memory, with small whole numbers, whose sums are exact."""
    memory = tensor.new_empty(0).set_(tensor.untyped_storage())
    memory.random_(-8 if tensor.dtype.is_signed else 0, 9)


def timed(function: Function, arguments: list[Tensor]) -> tuple[Tensor, float]:
    """The first result, and the median time in seconds."""
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    times: list[float] = []
    while len(times) < 4 or (len(times) < 16 and sum(times) < 0.01):
        torch.cuda._sleep(CYCLES_FOR_PYTHON)
        start.record()
        function(*arguments)
        stop.record()
        stop.synchronize()
        times.append(start.elapsed_time(stop) / 1e3)
    result = function(*arguments)
    return result[0] if isinstance(result, tuple) else result, statistics.median(times[1:])


def times_of(call: str) -> Iterator[tuple[str, float]]:
    """The eager time, even if compiling fails, and then the compiled one."""
    name, item, *lists = call.split()
    function, arguments = CALLS[name](TYPES[item], *(json.loads(f"[{each}]") for each in lists))
    with ExitStack() as held:

        def wait_for_gpu() -> None:
            held.close()
            held.enter_context(gpu_lock)
            held.callback(torch.cuda.synchronize)

        def compile_then_wait(graph: torch.fx.GraphModule, inputs: list[Tensor]) -> object:
            """The first call tunes the kernels, and so needs the GPU to itself too."""
            compiled = torch._dynamo.lookup_backend("inductor")(graph, inputs)
            wait_for_gpu()
            return compiled

        def time_eager() -> tuple[Tensor, float]:
            for argument in arguments:
                fill(argument)
            return timed(function, arguments)

        torch.compiler.reset()
        compiled = torch.compile(function, backend=compile_then_wait, dynamic=False, fullgraph=True)
        try:
            compiled(*arguments)
        except Exception:
            wait_for_gpu()
            yield "eager", time_eager()[1]
            raise
        wanted, seconds = time_eager()
        yield "eager", seconds
        found, seconds = timed(compiled, arguments)
        if name in ROUNDED:
            exact = wanted.float()
            agree = bool((found.float() - exact).abs().mean() <= exact.abs().mean() / 50)
        else:
            agree = torch.equal(found, wanted)
        if not agree:
            raise ValueError("the eager and the compiled result differ")
        yield "compiled", seconds


def entry_for(job: Job) -> dict[str, Any]:
    """In the form of the benchmark's own."""
    entry: dict[str, Any] = {"name": job.key, "label": f"name: {job.name}"}
    try:
        for variant, seconds in times_of(job.for_pytorch or ""):
            entry[f"variant {variant}"] = job.traffic / seconds / 1e9
    except Exception as error:  # One job's failure does not cost the others' results.
        which = "compiled" if "variant eager" in entry else "both"
        entry["label"] += f"; failed {which}: {str(error).splitlines()[0].replace(';', ',')}"
    torch.cuda.empty_cache()  # The other workers need the memory.
    return entry


def plain_copy_rate() -> float:
    """In GB/s: the faster of the runtime's copy, which a clone is, and a kernel."""
    array = items(torch.int32, 1 << 27).random_()
    seconds = min(timed(function, [array])[1] for function in (torch.clone, torch.bitwise_not))
    return float(2 * array.nbytes / seconds / 1e9)


def start_worker(lock: AbstractContextManager[Any]) -> None:
    global gpu_lock
    gpu_lock = lock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path, help="the benchmark's JSON files")
    parser.add_argument("--out", required=True, type=Path, help="the JSON file to write")
    options = parser.parse_args()

    jobs = [job for job in Results(options.runs).jobs.values() if job.for_pytorch]
    if not jobs or not torch.cuda.is_available():
        return
    rate = plain_copy_rate()
    os.environ["TORCHINDUCTOR_COMPILE_THREADS"] = "1"
    os.environ["PYTORCH_CUDA_ALLOC_CONF"] = "expandable_segments:True"
    workers = min(len(jobs), os.cpu_count() or 1, torch.cuda.mem_get_info()[0] // BYTES_A_WORKER)
    processes = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(max(workers, 1), processes, start_worker, (processes.Lock(),)) as pool:
        entries = [entry | {"plain copy": rate} for entry in pool.map(entry_for, jobs)]
    context = {"peer": f"PyTorch {torch.__version__.split('+')[0]}"}
    options.out.write_text(json.dumps({"context": context, "benchmarks": entries}))


if __name__ == "__main__":
    main()
