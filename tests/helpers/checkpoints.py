"""Interrupt the training of a transformer extractor, to test its checkpoints."""

from aihe.extractors.transformer import training_loop


def interrupt_training(monkeypatch, step_count):
    """Save a checkpoint at every step, and raise `KeyboardInterrupt` once, after `step_count` steps.

    Return a list that receives "completed" or "interrupted" for each step.
    """
    events = []
    compute_loss = training_loop._compute_loss

    def compute_loss_or_interrupt(*arguments):
        if len(events) == step_count:
            events.append("interrupted")
            raise KeyboardInterrupt
        events.append("completed")
        return compute_loss(*arguments)

    monkeypatch.setattr(training_loop, "_CHECKPOINT_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(training_loop, "_compute_loss", compute_loss_or_interrupt)
    return events
