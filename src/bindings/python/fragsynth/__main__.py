"""`python -m fragsynth` is the `fragsynth` command."""

from _fragsynth_native import main

if __name__ == "__main__":
    main()
