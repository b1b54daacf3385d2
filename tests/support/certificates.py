"""Certificates for real TLS on loopback."""

import shutil
import subprocess

import pytest


def self_signed(folder, name, valid_for="IP:127.0.0.1"):
    """Its file, which is also its authority's, and its key's."""
    if not shutil.which("openssl"):
        pytest.skip("no openssl command")
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    subject = ["-subj", f"/CN={name}", "-addext", f"subjectAltName={valid_for}"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *subject, *files], check=True, capture_output=True)
    return certificate, key
