"""The two encoders of make_vectors.py, in 8 bits on ONNX Runtime, for many short texts at once."""

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from lexpath.queries.measures import encoder

_PIECES_AT_ONCE = 400
_CONTRIB = "com.microsoft"  # the domain of ONNX Runtime's own operators


class BatchEncoder:
    def __init__(self, tokenizer_file, model):
        tokenizer = Tokenizer.from_file(tokenizer_file)
        tokenizer.padding = tokenizer.truncation = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model, options)

    def encode(self, texts):
        """The mean over each text's word pieces. Texts of one length go together, unpadded."""
        pieces = [self.tokenizer.encode(text, encode_special_tokens=True).ids for text in texts]
        lengths, rows = np.array([len(ids) for ids in pieces]), {}
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, len(alike) * length // _PIECES_AT_ONCE + 1):
                states = self.session.run(None, self.inputs(np.array([pieces[i] for i in batch])))
                rows.update(zip(batch, states[0].mean(axis=1), strict=True))
        return np.array([rows[place] for place in range(len(texts))])


class MiniLM(BatchEncoder):
    """The same files as lexpath's own encoder."""

    def __init__(self):
        super().__init__(
            *(
                hf_hub_download(encoder.REPOSITORY, name, revision=encoder.REVISION)
                for name in (encoder.TOKENIZER, encoder.MODEL)
            )
        )

    def inputs(self, ids):
        return {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}


class MPNet(BatchEncoder):
    """all-mpnet-base-v2, laid out from its published weights.

    A few of its activations are huge, so the usual one scale for a whole batch ruins it: its
    vectors then have a cosine of 0.81 with the exact ones. A scale for each word piece gives 0.99.
    """

    repository = "sentence-transformers/all-mpnet-base-v2"
    layers, heads, width = 12, 12, 768

    def __init__(self):
        self.weights = load_file(hf_hub_download(self.repository, "model.safetensors"))
        self.nodes, self.constants = [], []
        super().__init__(hf_hub_download(self.repository, "tokenizer.json"), self.model())

    def inputs(self, ids):
        places = np.arange(ids.shape[1])
        offsets = places[:, None] - places
        near = np.abs(offsets)
        far = np.minimum(8 + (2 * np.log2(np.maximum(near, 1) / 8)).astype(int), 15)
        buckets = 16 * (offsets < 0) + np.where(near < 8, near, far)
        bias = self.weights["encoder.relative_attention_bias.weight"][buckets].transpose(2, 0, 1)
        words = self.weights["embeddings.word_embeddings.weight"][ids]
        return {
            "embedded": words + self.weights["embeddings.position_embeddings.weight"][places + 2],
            "bias": np.ascontiguousarray(bias[None]),
        }

    def model(self):
        op, dense, width = self.op, self.dense, self.width
        x = self.norm("embedded", "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self.layers)):
            qkv = dense(x, *(f"{layer}.attention.attn.{part}" for part in "qkv"))
            q, k, v = (op("Slice", qkv, [width * i], [width * (i + 1)], [2]) for i in range(3))
            seen = op(
                "MultiHeadAttention", q, k, v, "", "", "bias", num_heads=self.heads, domain=_CONTRIB
            )
            seen = dense(seen, f"{layer}.attention.attn.o")
            x = self.norm(op("Add", seen, x), f"{layer}.attention")
            wide = op("Gelu", dense(x, f"{layer}.intermediate.dense"), domain=_CONTRIB)
            x = self.norm(op("Add", dense(wide, f"{layer}.output.dense"), x), f"{layer}.output")
        *inputs, output = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
            for name in ("embedded", "bias", x)
        )
        graph = helper.make_graph(self.nodes, "mpnet", inputs, [output], self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def dense(self, x, *names):
        weight, bias = (
            np.concatenate([self.weights[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        scale = np.abs(weight).max(axis=1) / 63  # seven bits, so that AVX2's sums cannot overflow
        codes, op = np.rint(weight.T / scale).astype(np.int8), self.op
        top = op("ReduceMax", op("Abs", x), axes=[-1])
        product = op("DynamicQuantizeMatMul", op("Div", x, top), codes, scale, domain=_CONTRIB)
        return op("Add", op("Mul", product, top), bias)

    def norm(self, x, name):
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, weight, bias, epsilon=1e-5)

    def op(self, kind, *inputs, **attributes):
        """Add a node, whose inputs are names or constants, and give the name of its output."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, value):
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name
