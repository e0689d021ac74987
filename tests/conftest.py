import nbval.kernel
from jupyter_client import KernelManager

from lib.course.executing import own_sockets

# nbval has no option for this, and its kernels start side by side under pytest-xdist.
nbval.kernel.KernelManager = lambda **options: KernelManager(config=own_sockets(), **options)
