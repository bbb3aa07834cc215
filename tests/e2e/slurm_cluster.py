"""A real SLURM of five nodes, private to the tests: it lives in a network namespace that has only loopback."""
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from harness import ENVIRONMENT, wait_until

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort=16817
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={state}/munge.sock
StateSaveLocation={state}/state
SlurmdSpoolDir={state}/spool-%n
TmpFS={state}/scratch/%n
SlurmctldPidFile={state}/ctld.pid
SlurmdPidFile={state}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=100
TaskProlog={state}/site
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
KillWait=5
MailProg=/bin/true
NodeName=n[1-3] NodeHostname={host} NodeAddr=127.0.0.1 Port=[17001-17003] CPUs=2 RealMemory=4000
NodeName=smt[1-2] NodeHostname={host} NodeAddr=127.0.0.1 Port=[17004-17005] CoresPerSocket=2 ThreadsPerCore=2 \\
    RealMemory=4000
PartitionName=debug Nodes=n[1-3] Default=YES State=UP
PartitionName=smt Nodes=smt[1-2] State=UP
"""
NODES = ("n1", "n2", "n3", "smt1", "smt2")
MPI_SETTINGS = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo",
                "ASAN_OPTIONS": "detect_leaks=0"}


class SlurmCluster:
    def __init__(self):
        self.state = Path(tempfile.mkdtemp(prefix="patience-slurm-"))
        self.daemons = []
        self.enter = []
        self.environment = {name: value for name, value in ENVIRONMENT.items() if not name.startswith("SLURM")}
        self.environment.update(MPI_SETTINGS, SLURM_CONF=str(self.state / "slurm.conf"),
                                PATH=os.environ["PATH"] + ":/usr/sbin:/sbin")

    def start(self):
        state = self.state
        state.chmod(0o755)
        for folder in ["state"] + [f"scratch/{node}" for node in NODES]:
            (state / folder).mkdir(parents=True)
        (state / "slurm.conf").write_text(CONFIGURATION.format(state=state, host=socket.gethostname().split(".")[0]))
        # What a site gives to every job, whatever it exports: its settings for MPI, and the function "module".
        (state / "modules").write_text('module() { export LOADED="$LOADED$2;"; }\n')
        settings = dict(MPI_SETTINGS, BASH_ENV=state / "modules")
        (state / "site").write_text("#!/bin/sh\n" + "".join(f"echo export {name}={value}\n"
                                                            for name, value in settings.items()))
        (state / "site").chmod(0o755)
        (state / "munge.key").write_bytes(os.urandom(128))
        (state / "munge.key").chmod(0o600)

        # SLURM listens on every address, and with 127.0.0.1 alone it cannot resolve its own.
        holder = self._daemon("unshare", "--net", "sh", "-c", "ip link set lo up && ip addr add 127.0.0.2/8 dev lo && "
                              f"touch {state}/network && exec sleep infinity")
        wait_until(lambda: (state / "network").exists() or holder.poll() is not None)
        assert holder.poll() is None, (state / "log").read_text()
        self.enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        self._daemon("munged", "--foreground", f"--key-file={state}/munge.key", f"--socket={state}/munge.sock",
                     f"--pid-file={state}/munge.pid", f"--seed-file={state}/munge.seed")
        wait_until((state / "munge.sock").exists)
        self._daemon("slurmctld", "-D")
        for node in NODES:
            self._daemon("slurmd", "-D", "-N", node)
        wait_until(lambda: self.run("sinfo", "-h", "-o", "%T %D", check=False) == f"idle {len(NODES)}")

    def _daemon(self, *command):
        with open(self.state / "log", "a") as log:
            self.daemons.append(subprocess.Popen(self.enter + list(command), env=self.environment, stdout=log,
                                                 stderr=log, stdin=subprocess.DEVNULL))
        return self.daemons[-1]

    def run(self, *command, cwd=None, check=True):
        done = subprocess.run(self.enter + [str(word) for word in command], env=self.environment, cwd=cwd,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def job(self, job_id):
        """What scontrol says about a job."""
        return dict(word.partition("=")[::2] for word in self.run("scontrol", "show", "job", job_id).split())

    def stop(self):
        if len(self.daemons) > 2:
            self.run("scancel", "--user=root", check=False)
            wait_until(lambda: self.run("squeue", "-h", check=False) == "")
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait(timeout=60)
        shutil.rmtree(self.state)
