from .functions import name_of as name_of  # TEMP
