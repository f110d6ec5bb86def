// What this process may use, and what it uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace lastmove {

/// The cores that the process may run on, or fewer under a container's quota; at least 1.
unsigned available_cores();

/// The least of the machine's memory, the container's limit and the address-space limit, in bytes.
std::size_t available_memory();

/// The bytes of a process, by default this one, that are in memory; 0 if the system does not tell.
std::size_t resident_memory(int process = 0);

/// The instructions that a kernel may use; see kernel.hpp.
enum class Kernels : std::uint8_t { portable, avx2, avx512 };

/// The highest level that this processor runs, or a lower one that LASTMOVE_KERNELS names.
Kernels best_kernels();

/// On x86-64: whether `pext` and `pdep` take hundreds of cycles, as AMD's did before Zen 3, or
/// LASTMOVE_KERNELS is `avx2-no-pext`.
extern const bool pext_is_slow;

/// Gives the system back what the heap holds unused.
void trim_heap();

struct ContainerLimits {
    std::size_t memory = SIZE_MAX;
    std::size_t cores = SIZE_MAX;
};

/// The least limits of the control groups that the file `membership` lists and of those above them,
/// under the folder `mounted`. Batch systems such as Slurm set theirs some levels down.
ContainerLimits container_limits(const std::string& membership, const std::string& mounted);

}  // namespace lastmove
