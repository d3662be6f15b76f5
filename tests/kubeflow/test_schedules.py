import pytest

from aihe.errors import AiheError
from aihe.kubeflow.schedules import convert_cron


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("10 10 * * *", "0 10 10 * * *"),
        (" */15  8-17 1,15 jan-mar * ", "0 */15 8-17 1,15 jan-mar *"),
        ("0 3 * * 7", "0 0 3 * * 0"),
        ("0 3 * * 5-7", "0 0 3 * * 0,5,6"),
        ("0 3 * * MON-wed", "0 0 3 * * 1,2,3"),
        ("@weekly", "0 0 0 * * 0"),
    ],
)
def test_a_standard_cron_expression_is_converted_to_six_fields(expression, expected):
    assert convert_cron(expression)[0] == expected


def test_the_next_time_matches_the_expression():
    next_time = convert_cron("10 4 * * 7")[1]
    assert (next_time.isoweekday(), next_time.hour, next_time.minute) == (7, 4, 10)


@pytest.mark.parametrize(
    "expression", ["", "0 0 3 * * 1", "60 * * * *", "0 0 31 2 *", "0 0 L * *", "0 0 * * 1#2", "daily"]
)
def test_an_invalid_or_unsupported_expression_is_rejected(expression):
    with pytest.raises(AiheError, match="Pass minute, hour"):
        convert_cron(expression)
