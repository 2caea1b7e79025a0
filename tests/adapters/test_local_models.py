import shutil

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from adapters.embeddings import local
from adapters.errors import OperatorError


async def test_a_texts_vector_does_not_depend_on_its_batch():
    embedder = local.LocalEmbedder(None)
    texts = ["keys", "a much longer text about lunch", "car keys", "phone"]
    together = await embedder.embed(texts)
    alone = np.concatenate([await embedder.embed([text]) for text in texts])
    assert together.dtype == np.float32
    np.testing.assert_allclose(together, alone, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


async def test_the_model_can_come_from_a_folder(tmp_path):
    downloaded = local.LocalEmbedder(None)
    with pytest.raises(OperatorError, match="holds no tokenizer"):
        local.LocalEmbedder(tmp_path)
    for name in "tokenizer.json", "onnx/model.onnx":
        shutil.copy(
            try_to_load_from_cache(local.REPOSITORY, name, revision=local.REVISION), tmp_path
        )
    copied = local.LocalEmbedder(tmp_path)
    assert copied.model == "all-MiniLM-L6-v2"
    np.testing.assert_array_equal(await copied.embed(["keys"]), await downloaded.embed(["keys"]))
