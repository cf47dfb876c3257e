"""The record of a training run."""

from dataclasses import dataclass, field


def worth_keeping(n: int, first: int) -> bool:
    """True of each of the `first` moments, then of half as many in every doubling: a record stays short."""
    return n % 2 ** (n // first).bit_length() == 0


@dataclass
class History:
    """The loss at the start and after each epoch; past the 1,024th entry, after ever fewer of them."""

    epochs: list[int] = field(default_factory=list)
    loss: list[float] = field(default_factory=list)
    test_loss: list[float] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)
    in_steps: bool = False  # the loss was measured every so many steps, not once an epoch

    @property
    def times(self) -> list[int]:
        """When each loss was measured."""
        return self.steps if self.in_steps else self.epochs

    def first(self, n: int, tested: int) -> History:
        """A copy of the record as it was when it had n entries, `tested` of them with a test loss."""
        return History(self.epochs[:n], self.loss[:n], self.test_loss[:tested], self.steps[:n], self.in_steps)

    def __repr__(self) -> str:
        length = f"{self.steps[-1]} steps" if self.in_steps else f"{self.epochs[-1]} epochs"
        return f"History({length}, loss {self.loss[0]:.3f} to {self.loss[-1]:.3f})"
