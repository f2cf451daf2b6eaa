"""Uses and frees so many GiB, at most half of what is available. Usage: touch_memory.py GIB"""
import re
import sys

import numpy as np


def touch(gibibytes):
    with open("/proc/meminfo") as meminfo:
        available = int(re.search(r"MemAvailable: *(\d+)", meminfo.read())[1]) << 10
    np.ones(min(gibibytes << 30, available // 2), np.uint8)


if __name__ == "__main__":
    touch(int(sys.argv[1]))
