import pytest

from scripts.check_platform import fault


@pytest.mark.parametrize(
    ("platform", "named"),
    [
        (((3, 11), "Linux", "x86_64", ""), None),
        (((3, 14), "Darwin", "arm64", "14.1"), None),
        (((3, 10), "Linux", "x86_64", ""), "Python 3.10"),
        (((3, 15), "Linux", "aarch64", ""), "Python 3.15"),
        (((3, 12), "Darwin", "arm64", "13.6"), "macOS 13.6"),
        (((3, 12), "Darwin", "x86_64", "15.0"), "Intel Mac"),
        (((3, 12), "Windows", "AMD64", ""), "Windows"),
    ],
)
def test_make_names_a_platform_that_has_no_wheels(platform, named):
    found = fault(*platform)
    assert named in found if named else found is None
