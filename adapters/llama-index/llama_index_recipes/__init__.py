"""The approval recipe of LlamaIndex."""
