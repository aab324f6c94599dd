"""write_cases.py FOLDER: writes the datasets, and in cases.json what must be said of each."""

import json
import os
import sys
from pathlib import Path

import fault_cases
import folder_cases
import healthy_cases
import hostile_cases
import join_cases
import matlab_cases
import structure_cases
import text_cases
import torch
from cases import CASES

os.chdir(sys.argv[1])
torch.manual_seed(0)
torch.set_num_threads(1)
for module in (
    structure_cases,
    fault_cases,
    healthy_cases,
    hostile_cases,
    matlab_cases,
    text_cases,
    folder_cases,
    join_cases,
):
    module.write()
Path("cases.json").write_text(json.dumps(CASES))
