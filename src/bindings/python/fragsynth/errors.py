"""What fragsynth raises. Each carries the library's own message, where the library found it."""


class Error(Exception):
    """The base of all others."""


class ArgumentError(Error, ValueError):
    """A picture or a setting was refused."""


class LibraryError(Error):
    """The C library, or one that it needs, cannot be loaded."""


class NoDeviceError(Error):
    """There is no OpenGL 3.3 driver, or none that this process can use."""


class OutOfMemoryError(Error, MemoryError):
    """The host or the device has too little memory."""


class GPUError(Error):
    """The driver failed. The session still works."""


class GPUResetError(GPUError):
    """The session is lost: close it, and open another."""
