import copy

import pytest
import torch

from boardlab.core.training.muon import ConvMuon


def test_a_kernels_update_is_its_gradient_made_nearly_orthogonal():
    torch.manual_seed(0)
    kernel = torch.nn.Parameter(torch.randn(4, 3, 3, 3))
    start, kernel.grad = kernel.detach().clone(), torch.randn(4, 3, 3, 3)
    kernel.grad[0] *= 10
    ConvMuon([kernel], lr=0.1, weight_decay=0.5).step()
    update = (start * (1 - 0.1 * 0.5) - kernel.detach()).flatten(1) / (0.1 * 0.2 * 27**0.5)
    left, _, right = torch.linalg.svd(kernel.grad.flatten(1), full_matrices=False)
    in_its_axes = left.T @ update @ right.T
    assert in_its_axes.diag().min() > 0.65 and in_its_axes.diag().max() < 1.25
    torch.testing.assert_close(left @ in_its_axes.diag().diag() @ right, update, atol=1e-3, rtol=0)


def test_everything_else_moves_as_under_adamw_and_biases_do_not_decay():
    torch.manual_seed(0)
    ours = torch.nn.Linear(3, 2)
    theirs = copy.deepcopy(ours)
    groups = [{"params": [theirs.weight]}, {"params": [theirs.bias], "weight_decay": 0}]
    optimizers = (
        ConvMuon(ours.parameters(), lr=0.05, weight_decay=0.3),
        torch.optim.AdamW(groups, lr=0.05, betas=(0.9, 0.99), weight_decay=0.3),
    )
    for batch in torch.randn(8, 5, 3):
        for layer, optimizer in zip((ours, theirs), optimizers, strict=True):
            optimizer.zero_grad()
            layer(batch).square().mean().backward()
            optimizer.step()
    assert ours(batch).tolist() == [pytest.approx(row, abs=1e-5) for row in theirs(batch).tolist()]
