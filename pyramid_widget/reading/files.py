# TEMP
from ..engine.files import MAX_BYTES, FilePath, decode, file_path, path_text, read_text, write_text

__all__ = ["MAX_BYTES", "FilePath", "decode", "file_path", "path_text", "read_text", "write_text"]
