"""facebook/bart-large-cnn as a peer. It needs the packages in requirements-bart.txt."""

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "facebook/bart-large-cnn"
LONGEST_INPUT = 1024  # Tokens: the model reads no further.


class Bart:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()

    def __call__(self, text: str) -> str:
        """The model's own settings, but for a length of about 200 words."""
        tokens = self.tokenizer(
            text, truncation=True, max_length=LONGEST_INPUT, return_tensors="pt"
        )
        with torch.inference_mode():
            output = self.model.generate(**tokens, min_length=250, max_length=300)
        return str(self.tokenizer.decode(output[0], skip_special_tokens=True))
