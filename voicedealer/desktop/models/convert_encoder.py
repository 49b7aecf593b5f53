"""Turns a BERT or RoBERTa model's published weights into the int8 form that CTranslate2 runs."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors.numpy import load_file


def convert_encoder(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_text("utf-8"))
    weights = {
        name.removeprefix("roberta."): tensor
        for name, tensor in load_file(source / "model.safetensors").items()
    }

    def linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    encoder = specs.TransformerEncoderSpec(
        shape["num_hidden_layers"],
        shape["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    first = shape["pad_token_id"] + 1 if shape["model_type"] == "roberta" else 0
    # Both models only ever see the first token type, so it can be added once and for all.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        inputs = (f"{at}.attention.self.{part}" for part in ("query", "key", "value"))
        linear(attention.linear[0], *inputs)
        linear(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output.LayerNorm")

    spec = specs.TransformerEncoderModelSpec(encoder)
    # It is given token numbers, so their names don't matter.
    spec.register_vocabulary([str(number) for number in range(shape["vocab_size"])])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = shape["layer_norm_eps"]
    spec.validate()
    spec.optimize(quantization="int8_float32")
    target.mkdir()
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)

    if "classifier.dense.weight" in weights:
        labels = shape["label2id"]
        yes, no = labels["entailment"], labels["contradiction"]
        out, bias = weights["classifier.out_proj.weight"], weights["classifier.out_proj.bias"]
        np.savez(
            target / "head.npz",
            dense=weights["classifier.dense.weight"],
            dense_bias=weights["classifier.dense.bias"],
            odds=out[yes] - out[no],
            odds_bias=bias[yes] - bias[no],
        )
