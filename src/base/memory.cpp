#include "base/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "graze/memory.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace graze::detail {

struct Account {
    Allocator allocator;
    std::atomic<std::size_t> balance;  // its bytes, and one more while it has an owner
};

constinit thread_local Account* charged_account = nullptr;

namespace {

constinit Account standard_account{{}, 1};
constinit Account* process_account = &standard_account;
constinit std::atomic<std::size_t> all_bytes = 0;
constinit bool has_had_allocator = false;

constexpr std::size_t cache_line = 64, huge_page = std::size_t{2} << 20;

// Of what is asked of the allocator.
struct Request {
    std::size_t bytes, alignment;

    Request(const Allocator& from, std::size_t wanted, std::size_t wanted_alignment)
        : bytes((wanted + 2 * sizeof(void*) - 1) / sizeof(void*) * sizeof(void*)),
          alignment(std::clamp(wanted_alignment, alignof(void*), cache_line)) {
#ifdef MADV_HUGEPAGE
        if (wanted_alignment == paged && wanted >= huge_page && !from.allocate) alignment = huge_page;
#else
        static_cast<void>(from);
#endif
    }

    void* take(const Allocator& from) const {
        void* block = nullptr;
        if (from.allocate)
            block = from.allocate(bytes, alignment);
        else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
            block = ::operator new(bytes, std::nothrow);
        else
            block = ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
        if (!block) {
            std::fprintf(stderr, "graze: there is no memory left for a block of %zu bytes\n", bytes);
            std::abort();
        }
#ifdef MADV_HUGEPAGE
        if (alignment == huge_page) madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);  // only a hint
#endif
        all_bytes.fetch_add(bytes, std::memory_order_relaxed);
        return block;
    }

    void give_back(const Allocator& to, void* block) const {
        all_bytes.fetch_sub(bytes, std::memory_order_relaxed);
        if (to.free)
            to.free(block, bytes, alignment);
        else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
            ::operator delete(block);
        else
            ::operator delete (block, std::align_val_t{alignment});
    }

    Account*& account_in(void* block) const {
        return *reinterpret_cast<Account**>(static_cast<std::byte*>(block) + bytes - sizeof(void*));
    }
};

Account* open_account(const Allocator& allocator) {
    return ::new (Request(allocator, sizeof(Account), alignof(Account)).take(allocator)) Account{allocator, 1};
}

void settle(Account* account, std::size_t amount) {
    if (account->balance.fetch_sub(amount, std::memory_order_acq_rel) != amount) return;
    const Allocator allocator = account->allocator;
    Request(allocator, sizeof(Account), alignof(Account)).give_back(allocator, account);
}

}  // namespace

void* allocate(std::size_t bytes, std::size_t alignment) {
    Account* const account = charged_account ? charged_account : process_account;
    const Request request(account->allocator, bytes, alignment);
    void* const block = request.take(account->allocator);
    account->balance.fetch_add(request.bytes, std::memory_order_relaxed);
    return request.account_in(block) = account, block;
}

void deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    Account* const account = Request({}, bytes, alignment).account_in(block);
    const Request request(account->allocator, bytes, alignment);
    request.give_back(account->allocator, block);
    settle(account, request.bytes);
}

void discard_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t worthwhile = 1 << 16;
    if (bytes < worthwhile || has_had_allocator) return;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(page, page, block, bytes)) madvise(block, bytes / page * page, MADV_DONTNEED);  // only a hint
#endif
}

OwnAccount::OwnAccount() : account_(open_account(process_account->allocator)) {}

OwnAccount::~OwnAccount() {
    settle(account_, 1);
}

std::size_t OwnAccount::bytes() const {
    return account_->balance.load(std::memory_order_relaxed) - 1;
}

}  // namespace graze::detail

namespace graze {

using namespace detail;

Result<> set_allocator(const Allocator& allocator) {
    if (!allocator.allocate != !allocator.free) return Error{"set_allocator: give both functions, or neither"};
    has_had_allocator = has_had_allocator || allocator.allocate;
    Account* const old =
        std::exchange(process_account, allocator.allocate ? open_account(allocator) : &standard_account);
    if (old != &standard_account) settle(old, 1);
    return {};
}

std::size_t memory_in_use() {
    return all_bytes.load(std::memory_order_relaxed);
}

}  // namespace graze
