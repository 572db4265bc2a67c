"""The command line of a Parobots that keeps no index for its library."""

from projections.read_models import READ_MODELS, library
from server.cli import main

if __name__ == "__main__":
    del READ_MODELS[library.MODEL.name]
    main()
