"""Folders that hold a tiny random chat model, with a tokenizer and a chat template. `load_model` opens them."""

from functools import cache

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from modelserver.chat import Chat
from modelserver.loading import identify
from modelserver.pack import save_pack
from modelserver.persona.places import Place
from modelserver.persona.read import PUSHES, Readout

CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
SHAPE = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 4,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 8,
    "max_position_embeddings": 4096,
}
FAMILIES = {
    "llama": SHAPE,
    "qwen2": SHAPE | {"use_sliding_window": True, "sliding_window": 16, "max_window_layers": 2},
    "qwen3": SHAPE,
    "mistral": SHAPE | {"sliding_window": 12},
    "gpt2": {"n_embd": 32, "n_layer": 4, "n_head": 4, "n_positions": 2048},  # served one request at a time
}
TEXT = (
    "system user assistant You are a warm and helpful companion who listens to people and answers their questions. "
    "I think the age gender education socioeconomic status of this user is. What should I do with my day? Hello, "
    "thank you, that would be good for me. How can we make something that they will not have to think about?"
)


@cache
def _trained():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<|endoftext|>", "<|im_start|>", "<|im_end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([TEXT], trainer)
    return tokenizer.to_str()


def tiny_tokenizer(template=CHATML):
    return PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(_trained()),
        bos_token="<|endoftext|>",
        eos_token="<|im_end|>",
        pad_token="<|endoftext|>",
        chat_template=template,
    )


def tiny_model(family="llama", seed=0, **changes):
    """Weights are large enough, and biases and norms uneven enough, that a wrong position or mask shows."""
    settings = {"vocab_size": 400, "bos_token_id": 0, "eos_token_id": 2, "initializer_range": 0.15}
    config = AutoConfig.for_model(family, **(settings | FAMILIES[family] | changes))
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
        for parameter in model.parameters():
            if parameter.ndim == 1:
                parameter += 0.1 * torch.randn_like(parameter)
    return model


def save_tiny_model(folder, family="llama", template=CHATML, seed=0, **changes):
    """Write a model of 4 layers and 32 hidden units to `folder`, and return the folder."""
    tiny_model(family, seed, **changes).save_pretrained(folder)
    tiny_tokenizer(template).save_pretrained(folder)
    return folder


def save_tiny_pack(folder, family="llama", **changes):
    """Write a tiny model and a pack of random vectors for it (trait `empathy`, attribute `age`); return the pack."""
    model = save_tiny_model(folder / "model", family, **changes)
    generator = torch.Generator().manual_seed(0)

    def vectors(*shape):
        return torch.randn(*shape, 32, generator=generator)

    tensors = {
        PUSHES: vectors(1, 2),
        "probes.age.weights": vectors(3, 1, 1) / 20,
        "probes.age.bias": torch.zeros(3),
        "probes.age.directions": vectors(2, 1),
    }
    places = [Place(name="reply", message="Hello")]
    persona, readout = Readout(places, [1], vectors(1, 1, 1), torch.zeros(2, 1), torch.full((2, 1), 50.0)).stored()
    persona |= {"traits": ["empathy"], "push_layers": [0, 1], "strengths": {"empathy": {"high": 4, "low": 4}}}
    age = {
        "cues": ["I think the age of this user is"],
        "classes": ["child", "adult"],
        "calibration": [1, 1, 5],
        "strengths": {"child": [4, 4]},
    }
    sections = {
        "persona": persona,
        "probes": {"layers": [2], "attributes": {"age": age}, "push_layers": [1], "allowance": 1.0},
    }
    template = Chat(tiny_tokenizer()).template_sha256
    fields = {"name": "tiny", "model": str(model), "revision": identify(str(model)), "chat_template_sha256": template}
    save_pack(folder / "pack", fields | {"sections": sections}, tensors | readout, "")
    return folder / "pack"
