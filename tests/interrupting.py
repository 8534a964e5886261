"""Pressing Ctrl-C at a known point of an experiment."""

import signal
from contextlib import contextmanager, nullcontext

import pytest

import shithead


@contextmanager
def ctrl_c_at(monkeypatch, stage, after_games=0):
    def press(label, done, games):
        if label == stage and games > after_games:
            monkeypatch.undo()
            if not pressed:
                pressed.append(signal.raise_signal(signal.SIGINT))

    pressed = []
    monkeypatch.setattr("shithead.api.execution.progress_bar", lambda wanted: nullcontext(press))
    with pytest.raises(shithead.Interrupted) as stop:
        yield stop
