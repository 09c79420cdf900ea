"""Nodes for ComfyUI. `python -m fragsynth.comfyui FOLDER` makes the ComfyUI there load them."""
