"""Runs a command under a Docker seccomp profile, through libseccomp as Docker's runtime does: PROFILE_JSON COMMAND..."""
import json
import os
import sys

import seccomp

profile = json.loads(sys.argv[1])
rules = seccomp.SyscallFilter(seccomp.ERRNO(profile["defaultErrnoRet"]))
for rule in profile["syscalls"]:
    assert rule["action"] == "SCMP_ACT_ALLOW"
    conditions = [
        seccomp.Arg(arg["index"], getattr(seccomp, arg["op"].removeprefix("SCMP_CMP_")), arg["value"], arg.get("valueTwo", 0))
        for arg in rule.get("args", [])
    ]
    for name in rule["names"]:
        # The runtime too passes over calls that its libseccomp does not know.
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(seccomp.ALLOW, name, *conditions)
rules.load()
os.execvp(sys.argv[2], sys.argv[2:])
