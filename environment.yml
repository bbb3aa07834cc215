# Everything that building, testing and reporting need, for a user without root. run.sh and test.sh use it.
name: patience
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc
  - gxx
  - cmake >=3.25
  - make
  - openmpi  # By name: otherwise Boost.MPI comes for MPICH.
  - libboost-devel
  - libboost-mpi
  - hdf5
  - libdeflate
  - openssl
  - icu
  - cadical
  - fmt
  - tomlplusplus
  - cli11
  - nlohmann_json
  # Reports.
  - python >=3.11
  - h5py
  - numpy
  - pandas
  - matplotlib-base
  # Tests.
  - gtest
  - gmock
  - rapidcheck
  - pytest
  - pytest-xdist
