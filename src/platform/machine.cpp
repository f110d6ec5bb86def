#include "platform/machine.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "platform/kernel.hpp"
#include "platform/system.hpp"

#ifdef LASTMOVE_HAS_X86_KERNELS
#include <cpuid.h>
#endif

namespace lastmove {
namespace {

/// A number of a file, or SIZE_MAX if there is none: a control group with no limit says max or -1.
std::size_t number_in(const std::string& path, int skipped = 0) {
    std::ifstream file(path);
    std::int64_t number = -1;
    while (skipped-- >= 0) file >> number;
    return file && number > 0 ? number : SIZE_MAX;
}

std::size_t cores_for(std::size_t quota, std::size_t period) {
    return quota == SIZE_MAX || period == SIZE_MAX ? SIZE_MAX : (quota - 1) / period + 1;
}

const ContainerLimits& own_container() {
    static const ContainerLimits limits = container_limits("/proc/self/cgroup", "/sys/fs/cgroup");
    return limits;
}

std::size_t measure_memory() {
    auto least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
    }
    return std::min(least, own_container().memory);
}

}  // namespace

ContainerLimits container_limits(const std::string& membership, const std::string& mounted) {
    ContainerLimits least;
    std::ifstream groups(membership);
    // A line is number:controllers:path. Version 2 names no controller, and a path may hold colons.
    for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                                 std::getline(groups, controllers, ':') &&
                                                 std::getline(groups, group);) {
        const auto controls = [&](const std::string& name) {
            return (',' + controllers + ',').find(',' + name + ',') != std::string::npos;
        };
        const std::string root = controllers.empty() ? mounted : mounted + '/' + controllers;
        if (group.ends_with('/')) group.pop_back();
        for (std::string path = root + group; path.size() >= root.size();
             path.erase(path.rfind('/'))) {
            const auto read = [&](const char* file) { return number_in(path + '/' + file); };
            if (controllers.empty()) {
                least.memory = std::min({least.memory, read("memory.max"), read("memory.high")});
                least.cores = std::min(least.cores,
                                       cores_for(read("cpu.max"), number_in(path + "/cpu.max", 1)));
            }
            if (controls("memory")) {
                least.memory = std::min(least.memory, read("memory.limit_in_bytes"));
            }
            if (controls("cpu")) {
                least.cores = std::min(
                    least.cores, cores_for(read("cpu.cfs_quota_us"), read("cpu.cfs_period_us")));
            }
        }
    }
    return least;
}

unsigned available_cores() {
    return std::clamp<std::size_t>(os::allowed_cores(), 1, own_container().cores);
}

std::size_t available_memory() {
    static const std::size_t bytes = measure_memory();
    return bytes;
}

#ifdef LASTMOVE_HAS_X86_KERNELS
static std::string_view named_kernels() {
    const char* const given = std::getenv("LASTMOVE_KERNELS");
    return given != nullptr ? given : "";
}

Kernels best_kernels() {
    static const Kernels best = [] {
        if (named_kernels() == "portable" || !__builtin_cpu_supports("avx2") ||
            !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
            !__builtin_cpu_supports("popcnt")) {
            return Kernels::portable;
        }
        const bool wide =
            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
            __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
            __builtin_cpu_supports("avx512vpopcntdq");
        return wide && !named_kernels().starts_with("avx2") ? Kernels::avx512 : Kernels::avx2;
    }();
    return best;
}

const bool pext_is_slow = []() noexcept {
    unsigned version = 0;
    unsigned unused = 0;
    __get_cpuid(1, &version, &unused, &unused, &unused);
    // From Excavator to Zen 2, and Hygon's Zen.
    const unsigned family = (version >> 8 & 15) + (version >> 20 & 255);
    return (family >= 0x15 && family <= 0x18) || named_kernels() == "avx2-no-pext";
}();
#else
Kernels best_kernels() { return Kernels::portable; }
#endif

}  // namespace lastmove
