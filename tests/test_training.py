import copy
import pickle

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network import MLPClassifier

from nnlib import Diverged, Network, Trainer, datasets, train
from nnlib.labs.controls.runs import TrainerRun

DATA = datasets.circle(47)


def flat(network):
    return np.concatenate(network.weights + network.biases, axis=None)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(("ours", "theirs"), [("tanh", "tanh"), ("relu", "relu"), ("sigmoid", "logistic")])
@pytest.mark.parametrize(("batch", "momentum", "l2"), [(48, 0, 0), (12, 0, 0), (1, 0, 0), (12, 0.9, 0.01)])
def test_training_agrees_with_scikit_learn(n_classes, ours, theirs, batch, momentum, l2):
    data = datasets.circle(48, n_classes=n_classes)
    network = Network([2, 5, 4, 1 if n_classes == 2 else 3], ours)
    peer = MLPClassifier(
        (5, 4), theirs, solver="sgd", alpha=l2 * batch, batch_size=batch, learning_rate_init=0.05,
        momentum=momentum, nesterovs_momentum=False, shuffle=False,
    )  # fmt: skip
    peer.partial_fit(data.X, data.y, classes=range(n_classes))
    del peer._optimizer  # that call only built the model: forget its momentum
    peer.coefs_, peer.intercepts_ = copy.deepcopy((network.weights, network.biases))
    train(network, data.X, data.y, 5, learning_rate=0.05, batch_size=batch, momentum=momentum, l2=l2, seed=3)
    for epoch in range(5):
        order = np.random.default_rng([3, epoch]).permutation(48)
        peer.partial_fit(data.X[order], data.y[order])
    assert flat(network) == approx(np.concatenate(peer.coefs_ + peer.intercepts_, axis=None), abs=1e-10)


def test_l1_pulls_weights_but_not_biases_toward_zero():
    plain, penalised = Network([2, 3, 1]), Network([2, 3, 1])
    signs = np.sign(flat(plain))
    train(plain, DATA.X, DATA.y, 1)
    train(penalised, DATA.X, DATA.y, 1, l1=0.5)
    assert flat(plain) - flat(penalised) == approx(0.1 * 0.5 * signs)


def test_steps_add_up_to_an_epoch_with_a_short_last_batch():
    stepped, whole = (Trainer(Network([2, 3, 1]), DATA.X, DATA.y, batch_size=10) for _ in range(2))
    for _ in range(10):
        stepped.step()
    whole.epoch()
    whole.epoch()
    assert (stepped.epochs, stepped.steps) == (whole.epochs, whole.steps) == (2, 10)
    assert np.array_equal(flat(stepped.network), flat(whole.network))
    assert stepped.history == whole.history
    assert whole.history.loss[-1] == whole.network.loss(DATA.X, DATA.y)


def test_rewinding_in_mid_epoch_repeats_the_run_exactly():
    trainer = Trainer(Network([2, 3, 1]), DATA.X, DATA.y, batch_size=10, momentum=0.9)
    trainer.epoch()
    trainer.step()
    moment, runs = trainer.snapshot(), []
    for _ in range(2):
        for _ in range(3):
            trainer.epoch()
        runs.append((flat(trainer.network).tolist(), trainer.history))
        trainer.restore(moment)
        assert trainer.history.epochs == [0, 1]
    assert runs[0] == runs[1]


def test_settings_weights_and_data_can_change_between_steps():
    trainer = Trainer(Network([2, 1]), DATA.X, DATA.y, batch_size=40)
    trainer.step()
    trainer.network.weights[0][:] = 7
    trainer.learning_rate, trainer.batch_size = 0.5, None
    trainer.use(DATA.X[:5], DATA.y[:5])
    (dW,), _ = trainer.network.gradients(DATA.X[:5], DATA.y[:5])
    trainer.step()
    assert trainer.network.weights[0] == approx(7 - 0.5 * dW)


def test_training_leaves_shared_weights_and_the_callers_data_apart():
    start, X = np.eye(2), DATA.X.copy()
    network = Network([2, 2, 2, 1])
    network.weights[0] = network.weights[1] = start
    trainer = Trainer(network, X, DATA.y)
    X *= 0
    trainer.step()
    assert np.array_equal(start, np.eye(2))
    assert np.array_equal(trainer.X, DATA.X)
    assert not np.array_equal(network.weights[0], network.weights[1])


LINE = [[x] for x in range(1, 11)], [2 * x + 1 for x in range(1, 11)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"epochs": 2},
        {"learning_rate": 0.052},
        {"batch_size": 1},
        {"learning_rate": 1e200},
        {"epochs": 5000},
    ],
)
def test_a_growing_loss_raises_and_the_advice_then_works(options):
    network = Network([1, 1], output="linear")
    with pytest.raises(Diverged, match="learning rate below"):
        train(network, *LINE, **options)
    train(network, *LINE, epochs=4000, learning_rate=0.01)
    assert network.predict([[20]]) == approx([41], abs=0.01)


def test_a_trainer_that_diverges_in_mid_run_goes_back_to_its_best_weights_and_on():
    trainer = Trainer(Network([1, 1], output="linear"), *LINE, learning_rate=0.001, momentum=0.5)
    for _ in range(20):
        trainer.epoch()
    trainer.learning_rate = 0.2
    with pytest.raises(Diverged):
        for _ in range(100):
            trainer.epoch()
    best = min(trainer.history.loss)
    assert trainer.network.loss(*LINE) == best
    trainer.learning_rate = 0.02
    trainer.epoch()
    assert trainer.history.loss[-1] < best


def test_a_penalty_that_diverges_is_named():
    with pytest.raises(Diverged, match="l2=10"):
        train(Network([2, 4, 1]), DATA.X, DATA.y, learning_rate=0.3, l2=10)


def test_noise_after_a_perfect_fit_and_weights_set_by_hand_are_not_divergence():
    network = Network([1, 1], output="linear")
    network.weights, network.biases = [[[2]]], [[1]]
    assert train(network, *LINE, learning_rate=0.01, l2=0.1).loss[0] == 0
    trainer = Trainer(network, *LINE, learning_rate=0.001)
    network.weights[0][:] = 1e6
    trainer.epoch()
    assert 9e5 < network.weights[0][0, 0] < 1e6
    network.weights[0][:] = np.nan
    with pytest.raises(ValueError, match="weights contains NaN"):
        trainer.epoch()


def test_adam_agrees_with_scikit_learn():
    network = Network([2, 5, 1])
    peer = MLPClassifier((5,), "tanh", alpha=0, batch_size=47, learning_rate_init=0.01, shuffle=False)
    peer.partial_fit(DATA.X, DATA.y, classes=[0, 1])
    del peer._optimizer
    peer.coefs_, peer.intercepts_ = copy.deepcopy((network.weights, network.biases))
    train(network, DATA.X, DATA.y, 30, optimiser="adam", learning_rate=0.01)
    for _ in range(30):
        peer.partial_fit(DATA.X, DATA.y)
    assert flat(network) == approx(np.concatenate(peer.coefs_ + peer.intercepts_, axis=None), abs=1e-3)


def test_measuring_in_steps_changes_no_weight_and_a_rate_can_follow_the_step():
    options = {"batch_size": 10, "optimiser": "adam", "learning_rate": lambda step: 0.1 * (step < 7)}
    often, usual = Network([2, 3, 1]), Network([2, 3, 1])
    history = train(often, DATA.X, DATA.y, 3, measure_every=4, **options)
    train(usual, DATA.X, DATA.y, 2, **options)
    assert history.times == [0, 4, 8, 12, 15]
    assert history.loss[1] != history.loss[2] == history.loss[4]
    assert np.array_equal(flat(often), flat(usual))


def test_a_copy_of_a_trainer_goes_on_alone_and_two_trainers_can_share_a_network():
    first = Trainer(Network([2, 3, 1]), DATA.X, DATA.y)
    twin = pickle.loads(pickle.dumps(first))
    second = Trainer(first.network, DATA.X, DATA.y)
    for trainer in (first, second, first, twin, twin, twin):
        trainer.epoch()
    assert np.array_equal(flat(twin.network), flat(first.network))


def test_gradients_of_the_wrong_shape_are_refused():
    def transposed(network, X, y):
        dW, db = network.gradients(X, y)
        return [g.T for g in dW], db

    with pytest.raises(ValueError, match="shapes"):
        train(Network([2, 3, 1]), DATA.X, DATA.y, gradients=transposed)


def test_play_counts_steps_and_its_rewind_stays_within_its_room():
    X = np.random.default_rng(0).normal(size=(40, 200))
    trainer = Trainer(Network([200, 200, 1]), X, X[:, 0] > 0, batch_size=4, measure_every=2)
    run = TrainerRun(trainer, [trainer], until=100)
    run.advance(1000, patience=np.inf)
    end = flat(trainer.network)
    assert (trainer.steps, run.ended) == (100, True)
    assert 8 <= len(run.moments) <= 16
    run.seek(2)
    assert 0 < trainer.steps < 100
    run.advance(1000, patience=np.inf)
    assert np.array_equal(flat(trainer.network), end)


def test_own_gradients_replace_backpropagation_and_an_interrupt_changes_nothing():
    calls = []

    def gradients(network, X, y):
        calls.append(y.shape)
        if len(calls) == 8:
            raise KeyboardInterrupt
        return network.gradients(X, y)

    own = Trainer(Network([2, 3, 1]), DATA.X, DATA.y, batch_size=10, gradients=gradients)
    usual = Trainer(Network([2, 3, 1]), DATA.X, DATA.y, batch_size=10)
    own.epoch()
    with pytest.raises(KeyboardInterrupt):
        own.epoch()
    usual.epoch()
    assert calls[:5] == [(10,)] * 4 + [(7,)]
    assert own.epochs == 1
    assert np.array_equal(flat(own.network), flat(usual.network))


def test_a_long_history_is_thinned_but_ends_on_the_last_epoch():
    network = Network([2, 1])
    history = train(network, DATA.X, DATA.y, 4101, test=(DATA.X[:9], DATA.y[:9]))
    assert history.epochs[:1025] == list(range(1025))
    assert len(history.epochs) < 2100
    assert (history.epochs[-1], history.test_loss[-1]) == (4101, network.loss(DATA.X[:9], DATA.y[:9]))
