import os

# Our matrices are small: extra BLAS threads only fight the other test workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
