"""Installed outside the checkout, the program runs a job and its report, and finds its scripts and weights."""
import shutil
import subprocess

import pytest

from harness import PROGRAM

pytestmark = pytest.mark.heavy


def run(*command, cwd):
    done = subprocess.run([str(word) for word in command], cwd=cwd, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_installation(prefix, folder):
    program, job = prefix / "bin" / "patience", prefix / "share" / "patience" / "jobs" / "four-kings-sample.toml"
    assert "25,200 won" in run(program, "run", job, "-o", "out.h5", cwd=folder)
    run(program, "report", "out.h5", cwd=folder)
    assert "25,200" in (folder / "out.html").read_text()
    assert "#SBATCH --requeue" in run(program, "submit", job, "-o", "out.h5", "--dry-run", cwd=folder)
    assert "an estimate" in run(program, "play", cwd=folder)
    assert (prefix / "share" / "man" / "man1" / "patience.1").is_file()


def test_an_installation_in_a_home_folder_can_be_moved(tmp_path):
    run("cmake", "--install", PROGRAM.parent, "--prefix", tmp_path / "first", cwd=tmp_path)
    check_installation((tmp_path / "first").rename(tmp_path / "my home"), tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps") or shutil.which("cpack") != "/usr/bin/cpack",
                    reason="this is not a build with Debian's packages")
def test_the_debian_package_holds_a_whole_installation(tmp_path):
    run("cpack", "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("patience_*.deb")
    assert "libopenmpi" in run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    check_installation(tmp_path / "root" / "usr", tmp_path)
